package byline.serdes.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import byline.serdes.EventType;
import byline.serdes.Records;
import byline.serdes.registry.MemorySchemaRegistry;
import byline.serdes.registry.RegistryException;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WrongRegistryTest {
    private static final String TOPIC = "seeds";
    private static final byte[] SEED = Records.hex("0273 04 00 00 00 00");

    private final MemorySchemaRegistry registry = new MemorySchemaRegistry();

    @Test
    void anUnknownIdInARegistryThatKnowsNothingOfTheTopicStopsByline() {
        RegistryException stop = catchThrowableOfType(RegistryException.class, () -> check(7));

        assertThat(stop).hasMessageContainingAll("schema id 7", "no subject seeds-value");
        assertThat(stop.isPassing()).isFalse();
    }

    @Test
    void anUnknownIdIsABadRecordIfTheRegistryHasTheTopicsSubject() {
        registry.register("seeds-value", EventType.SEED.shipped().text());

        assertThatThrownBy(() -> check(7))
                .isInstanceOf(BadRecordException.class)
                .hasMessage("schema id is unknown to the registry: 7");
    }

    @Test
    void anUnknownIdIsABadRecordOnceAnyCheckerHasReadAnotherIdOfTheTopic() throws Exception {
        check(registry.register(
                "named-after-the-record", EventType.SEED.shipped().text()));

        assertThatThrownBy(() -> check(7)).isInstanceOf(BadRecordException.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'type':'record','name':'Order','fields':[{'name':'total','type':'double'}]}",
                "{'type':'record','name':'Contract','fields':[{'name':'signature_id','type':'string'}]}",
                "{'type':'record','name':'SignatureEvent','fields':[{'name':'signature_id','type':'string'}]}",
                "'string'",
                "not a schema"
            })
    void anIdOfAnUnrelatedSchemaStopsBylineUnlessTheRegistryHasTheSubject(String unrelated) {
        int id = registry.register("orders-value", unrelated.replace('\'', '"'));
        assertThatThrownBy(() -> check(id))
                .isInstanceOf(RegistryException.class)
                .hasMessageContaining("another kind of schema");

        registry.register("seeds-value", EventType.SEED.shipped().text());
        assertThatThrownBy(() -> check(id)).isInstanceOf(BadRecordException.class);
    }

    private void check(int schemaId) throws BadRecordException {
        new EventChecker(registry, new AcceptedVectors(Set.of(), 1))
                .check(EventType.SEED, TOPIC, new byte[] {'b'}, Records.framed(schemaId, SEED), null);
    }
}
