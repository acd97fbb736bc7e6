package byline.cli.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** S2AND's JSON with tokens replaced, dropped and cut off. {@code -Dfuzz.rounds=N} makes a longer run. */
class ServiceJsonFuzzTest {
    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 600);
    private static final Pattern TOKEN = Pattern.compile("'[^']*'|[\\w.]+|\\S");
    private static final List<String> ODD = List.of(("null|true|0|-1|1.5|1e999|NaN|-Infinity|9223372036854775808|''|' '"
                    + "|'1'|'require'|'\\ud800'|[]|{}|[null]|[[]]|[1,1]|{'1':null}|{'1':{'1':'disallow'}}|[{}]|[|}|")
            .split("\\|", -1));
    private static final String REQUEST = """
            {'papers':[{'paper_id':10,'title':'T','abstract':'A','year':2020,'authors':[{'position':0,'author_name':'A'}]}],
             'signatures':{'1':{'paper_id':10,'sourced_author_ids':[8],'author_info':{'position':0,'block':'a',
                                'affiliations':['U'],'source_id_source':'ORCID','source_ids':['o']}},
                           '2':{'paper_id':10,'author_info':{'position':1,'block':'a'}}},
             'paper_embeddings':{'10':[0.5,1]},
             'cluster_seeds':{'require':[[1]],'disallow':{'1':[2]},'2':{'1':'disallow'}},
             'profile_exclusions':[[1,2],{'anchor_signature_id':2,'excluded_signature_id':1}],
             'altered_cluster_signatures':[1]}""";

    private final Random random = new Random(1);

    @Test
    void aDamagedRequestGivesCheckedEventsAndProblemsThatNameTheFile() throws IOException {
        assertThat(Sent.fromInput(Sent.json(REQUEST)).problems()).isEmpty();
        int faulty = 0;
        for (int round = 0; round < ROUNDS; round++) {
            byte[] damaged = damage(REQUEST);

            Sent sent = Sent.fromInput(damaged);

            assertThat(sent.problems())
                    .as(new String(damaged, UTF_8))
                    .hasSize((int) sent.summary().badEntries() + skippedPairs(sent))
                    .allMatch(line -> line.startsWith("standard input") || line.startsWith("skipped the pair"));
            faulty += sent.summary().badEntries() > 0 ? 1 : 0;
        }
        assertThat(faulty).isBetween(ROUNDS / 2, ROUNDS - 1);
    }

    @Test
    void aDamagedPredictionIsReadOrRefusedWhole() {
        int refused = 0;
        for (int round = 0; round < ROUNDS; round++) {
            byte[] damaged = damage("{'clusters':{'0':['s1',2],'1':['s3']},'mode':'exact'}");
            try {
                assertThat(PredictedClusters.read(TextFile.open("-", new ByteArrayInputStream(damaged))))
                        .isNotEmpty();
            } catch (IOException e) {
                assertThat(e).hasMessageStartingWith("standard input").hasMessageEndingWith("nothing was sent");
                refused++;
            }
        }
        assertThat(refused).isBetween(ROUNDS / 2, ROUNDS - 1);
    }

    private static int skippedPairs(Sent sent) {
        return (int) sent.problems().stream()
                .filter(line -> line.startsWith("skipped the pair"))
                .count();
    }

    /** Mostly the names and values change, so that the text stays JSON and reaches the readers behind the parser. */
    private byte[] damage(String sound) {
        List<String> tokens = new ArrayList<>(
                TOKEN.matcher(sound).results().map(MatchResult::group).toList());
        for (int left = 1 + random.nextInt(2); left > 0; ) {
            int at = random.nextInt(tokens.size());
            boolean isValue = at + 1 < tokens.size()
                    && !"{}[],:".contains(tokens.get(at))
                    && !tokens.get(at + 1).equals(":");
            if (isValue || random.nextInt(10) == 0) {
                tokens.set(at, ODD.get(random.nextInt(ODD.size())));
                left--;
            }
        }
        int kept = random.nextInt(10) == 0 ? random.nextInt(tokens.size()) : tokens.size();
        return Sent.json(String.join("", tokens.subList(0, kept)));
    }
}
