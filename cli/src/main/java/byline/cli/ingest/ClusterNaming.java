package byline.cli.ingest;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Gives predicted clusters their lasting ids. No two in a block get the same. */
final class ClusterNaming {
    /** How many of a cluster's members have this id as their seed. */
    private record Claim(int cluster, String id, int votes) {}

    private final Map<String, String> seeds;
    private final Set<String> seedIds;

    /** Takes all of a dataset's seeds, by signature. */
    ClusterNaming(Map<String, String> seeds) {
        this.seeds = seeds;
        seedIds = new HashSet<>(seeds.values());
    }

    boolean isSeed(String signatureId, String clusterId) {
        return clusterId.equals(seeds.get(signatureId));
    }

    /**
     * A cluster keeps the id that most of its seeds have. Where two want one id, the one with more of its seeds gets it
     * and the other tries its next. A cluster left without gets an id that no seed has.
     *
     * @return the clusters' ids, in their order
     */
    List<String> name(String block, List<List<String>> clusters) {
        Map<Integer, String> kept = new HashMap<>();
        Set<String> given = new HashSet<>();
        for (Claim claim : claims(clusters)) {
            if (!kept.containsKey(claim.cluster()) && given.add(claim.id())) {
                kept.put(claim.cluster(), claim.id());
            }
        }

        List<String> ids = new ArrayList<>();
        for (int cluster = 0; cluster < clusters.size(); cluster++) {
            String id = kept.get(cluster);
            ids.add(id != null ? id : fresh(block, clusters.get(cluster), given));
        }
        return ids;
    }

    /** Strongest first. Ties do not depend on the order of the prediction. */
    private List<Claim> claims(List<List<String>> clusters) {
        List<Claim> claims = new ArrayList<>();
        for (int i = 0; i < clusters.size(); i++) {
            int cluster = i;
            Map<String, Integer> votes = new HashMap<>();
            clusters.get(cluster).stream()
                    .map(seeds::get)
                    .filter(Objects::nonNull)
                    .forEach(id -> votes.merge(id, 1, Integer::sum));
            votes.forEach((id, count) -> claims.add(new Claim(cluster, id, count)));
        }
        List<String> firstMembers = clusters.stream().map(Collections::min).toList();
        claims.sort(Comparator.comparingInt((Claim claim) -> -claim.votes())
                .thenComparing(Claim::id)
                .thenComparing(claim -> firstMembers.get(claim.cluster())));
        return claims;
    }

    /** These very members may have founded a cluster that has since grown, and that has now kept the id without them. */
    private String fresh(String block, List<String> members, Set<String> given) {
        String derived = ClusterIds.derive(block, members);
        String id = derived;
        for (int attempt = 2; seedIds.contains(id) || !given.add(id); attempt++) {
            id = derived + "-" + attempt;
        }
        return id;
    }
}
