package byline.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static JavaClasses product;

    @BeforeAll
    static void readClasses() {
        ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
        product = new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages("byline");
    }

    @Test
    void serdesKnowsNothingOfTheRest() {
        forbid("byline.serdes..", "byline.sinks..", "byline.topology..", "byline.cli..", "org.apache.kafka.streams..");
    }

    @Test
    void sinksKnowsNothingOfKafkaOrTheRest() {
        forbid("byline.sinks..", "org.apache.kafka..", "byline.serdes..", "byline.topology..", "byline.cli..");
    }

    @Test
    void theTopologyKnowsNothingOfTheCommandLine() {
        forbid("byline.topology..", "byline.cli..", "picocli..");
    }

    @Test
    void onlyDevUsesTheBroker() {
        noClasses()
                .that()
                .resideOutsideOfPackage("byline.cli.dev")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("kafka..", "org.apache.kafka.server..", "org.apache.kafka.metadata..", "scala..")
                .check(product);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("byline.(*).(*)..").should().beFreeOfCycles().check(product);
    }

    private static void forbid(String user, String... used) {
        noClasses()
                .that()
                .resideInAPackage(user)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(used)
                .check(product);
    }
}
