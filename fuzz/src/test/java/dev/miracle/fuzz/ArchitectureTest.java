package dev.miracle.fuzz;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final Pattern TEST_CODE = Pattern.compile(".*(/testing/.*|Test(\\$.*)?\\.class)");
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.matches(TEST_CODE))
          .importPackages("dev.miracle");

  @Test
  void modulesDependOneWay() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("selector")
        .definedBy("dev.miracle.selector..")
        .layer("oracle")
        .definedBy("dev.miracle.oracle..")
        .layer("fuzz")
        .definedBy("dev.miracle.fuzz..")
        .whereLayer("selector")
        .mayNotAccessAnyLayer()
        .whereLayer("oracle")
        .mayOnlyAccessLayers("selector")
        .check(PRODUCT);
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.miracle.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void onlyThoseThatChooseABackendNameOne() {
    String choosers =
        String.join(
            "|",
            "cli.BackendOptions",
            "campaign.nightly.PlanFile",
            "campaign.nightly.PlannedCampaign",
            "replay.Corpus",
            "worker.WorkerBackends",
            "bench.MutantSearch",
            "bench.MutantUnderTest");
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.miracle.oracle.backend.*..")
        .and()
        .haveNameNotMatching("dev.miracle.fuzz.(" + choosers + ")")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.miracle.oracle.backend.*..")
        .check(PRODUCT);
  }

  /** A fault that the interpreter shared with the selector would cancel itself out. */
  @Test
  void interpreterSeesOnlyTheMirModel() {
    classes()
        .that()
        .resideInAnyPackage(
            "dev.miracle.oracle.interpreter..",
            "dev.miracle.oracle.inputs..",
            "dev.miracle.oracle.program.input..",
            "dev.miracle.oracle.target.abi")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "dev.miracle.oracle.interpreter..",
            "dev.miracle.oracle.inputs..",
            "dev.miracle.oracle.program.input..",
            "dev.miracle.oracle.target.abi",
            "dev.miracle.selector.mir",
            "java..",
            "org.jspecify..")
        .check(PRODUCT);
  }
}
