package byline.sinks.read;

import byline.sinks.manifest.Json;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.function.BiConsumer;

/** Streams S2AND's labelled clusters: {@code {cluster: {"signature_ids": [...]}}}. Ids may be JSON integers. */
public final class AnswerKey {
    public static final String MEMBERS = "signature_ids";

    private AnswerKey() {}

    /** Passes on each cluster's id with each of its signatures in turn. */
    public static void read(OpenFile file, BiConsumer<String, String> members) {
        try (JsonParser in = Json.FACTORY.createParser(file.stream())) {
            if (in.nextToken() != JsonToken.START_OBJECT) {
                throw file.fault("holds no JSON object of clusters");
            }
            for (String cluster = in.nextFieldName(); cluster != null; cluster = in.nextFieldName()) {
                if (in.nextToken() != JsonToken.START_OBJECT || !readCluster(in, cluster, members)) {
                    throw file.fault("the cluster " + Fault.quote(cluster) + " has no list of ids named " + MEMBERS);
                }
            }
            if (in.nextToken() != null) {
                throw file.fault("is not valid JSON: something follows its object");
            }
        } catch (IOException _) {
            throw file.fault("is not valid JSON");
        }
    }

    private static boolean readCluster(JsonParser in, String cluster, BiConsumer<String, String> members)
            throws IOException {
        boolean found = false;
        for (String field = in.nextFieldName(); field != null; field = in.nextFieldName()) {
            if (in.nextToken() != JsonToken.START_ARRAY || !field.equals(MEMBERS)) {
                in.skipChildren();
                continue;
            }
            for (JsonToken id = in.nextToken(); id != JsonToken.END_ARRAY; id = in.nextToken()) {
                if (id != JsonToken.VALUE_STRING && id != JsonToken.VALUE_NUMBER_INT) {
                    return false;
                }
                members.accept(cluster, in.getText());
            }
            found = true;
        }
        return found;
    }
}
