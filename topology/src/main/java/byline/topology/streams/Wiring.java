package byline.topology.streams;

import byline.serdes.event.PublishedSerde;
import byline.serdes.registry.SchemaRegistry;
import byline.topology.publish.BundleSettings;

/**
 * What the processors of one instance share.
 *
 * @param output differs whenever every block has to be published again, as for a new output
 */
public record Wiring(
        BundleSettings settings,
        int tasks,
        String output,
        SchemaRegistry registry,
        PublishedSerde published,
        Writers writers,
        Pace pace,
        Health health) {}
