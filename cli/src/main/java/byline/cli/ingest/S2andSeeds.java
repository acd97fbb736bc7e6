package byline.cli.ingest;

import static byline.cli.console.Counts.count;

import byline.serdes.event.SeedEvent;
import byline.serdes.event.SeedKind;
import byline.serdes.wire.Utf8;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads every form of S2AND's JSON seeds. Groups that share a member are one cluster. */
final class S2andSeeds {
    private final JsonDocument document;
    private final Router router;
    private final Map<String, String> namedClusters = new HashMap<>();
    /** A union-find forest over the members of groups. */
    private final Map<String, String> parents = new LinkedHashMap<>();

    private S2andSeeds(JsonDocument document, Router router) {
        this.document = document;
        this.router = router;
    }

    /** Reads {@code {a: {b: "require" | "disallow"}}} or {@code {"require": ..., "disallow": ...}}. */
    static void clusterSeeds(JsonDocument document, Router router, Outbox outbox) throws IOException {
        S2andSeeds seeds = new S2andSeeds(document, router);
        document.members("cluster_seeds", key -> {
            switch (Fields.usualName(key)) {
                case "require" -> document.entries("require", seeds::require);
                case "disallow" -> pairs(document, "disallow", SeedKind.DISALLOW, router);
                default ->
                    document.members(
                            "the entry " + Utf8.show(key),
                            other -> document.entry(other, (_, rule) -> seeds.classic(key, other, rule)));
            }
        });
        seeds.sendGroups(outbox);
    }

    /** Reads a list of pairs, or an object from an id to its partners. */
    static void pairs(JsonDocument document, String what, SeedKind kind, Router router) throws IOException {
        document.entries(what, (key, json) -> {
            if (key == null) {
                List<String> pair = pair(what, json);
                router.constraint(new SeedEvent(pair.get(0), kind, false, null, null, pair.get(1)));
                return;
            }
            for (Object partner : json instanceof List<?> partners ? partners : Collections.singletonList(json)) {
                document.take(
                        key,
                        partner,
                        (_, other) ->
                                router.constraint(new SeedEvent(key, kind, false, null, null, Values.id(what, other))));
            }
        });
    }

    static void altered(JsonDocument document, Router router) throws IOException {
        String what = "altered_cluster_signatures";
        document.entries(what, (key, json) -> {
            if (key != null) {
                throw new BadEntryException(what + " is not a list");
            }
            router.constraint(SeedEvent.altered(Values.id(what, json)));
        });
    }

    private static List<String> pair(String what, @Nullable Object json) throws BadEntryException {
        if (json instanceof Json.Members && what.equals("profile_exclusions")) {
            Fields pair = Fields.of(what, json);
            return List.of(
                    pair.required("anchor_signature_id", pair.id("anchor_signature_id")),
                    pair.required("excluded_signature_id", pair.id("excluded_signature_id")));
        }
        List<String> pair = Values.ids(what, json);
        if (pair.size() != 2) {
            throw new BadEntryException("a pair in " + what + " has " + count(pair.size(), "id"));
        }
        return pair;
    }

    private void classic(String one, String other, @Nullable Object rule) throws BadEntryException {
        switch (Fields.usualName(rule instanceof String text ? text : "")) {
            case "require" -> join(one, other);
            case "disallow" -> router.constraint(SeedEvent.disallow(one, other));
            default -> throw Values.wrong("the rule for " + Utf8.show(one), "is neither require nor disallow", rule);
        }
    }

    /** Takes a group, a cluster with its members, or a signature with its cluster. */
    private void require(@Nullable String key, @Nullable Object json) throws BadEntryException, IOException {
        if (key == null) {
            List<String> group = Values.ids("require", json);
            for (String member : group) {
                document.take(null, member, (_, same) -> join(group.getFirst(), member));
            }
        } else if (json instanceof List<?> members) {
            for (Object member : members) {
                document.take(key, member, (_, id) -> name(Values.id("require", id), key));
            }
        } else {
            name(key, Values.id("require", json));
        }
    }

    private void name(String signatureId, String clusterId) throws BadEntryException {
        String earlier = namedClusters.putIfAbsent(signatureId, clusterId);
        if (earlier == null) {
            router.seed(signatureId, clusterId);
        } else if (!earlier.equals(clusterId)) {
            throw new BadEntryException("signature " + Utf8.show(signatureId) + " is required in two clusters, "
                    + Utf8.show(earlier) + " and " + Utf8.show(clusterId));
        }
    }

    /** An unknown signature is reported, but still links the others, as it does in S2AND. */
    private void join(String one, String other) throws BadEntryException {
        boolean oneIsNew = parents.putIfAbsent(one, one) == null;
        boolean otherIsNew = parents.putIfAbsent(other, other) == null;
        parents.put(root(other), root(one));
        if (oneIsNew) {
            router.blocksOf(one);
        }
        if (otherIsNew) {
            router.blocksOf(other);
        }
    }

    private String root(String member) {
        String at = member;
        for (String parent = parent(at); !parent.equals(at); parent = parent(at)) {
            parents.put(at, parent(parent));
            at = parent(at);
        }
        return at;
    }

    private String parent(String member) {
        return parents.getOrDefault(member, member);
    }

    private void sendGroups(Outbox outbox) throws IOException {
        Map<String, List<String>> clusters = new LinkedHashMap<>();
        for (String member : List.copyOf(parents.keySet())) {
            clusters.computeIfAbsent(root(member), root -> new ArrayList<>()).add(member);
        }
        for (List<String> members : clusters.values()) {
            String clusterId = ClusterIds.derive("", members);
            for (String member : members) {
                if (router.knows(member)) {
                    outbox.attempt(document::place, () -> name(member, clusterId));
                }
            }
        }
    }
}
