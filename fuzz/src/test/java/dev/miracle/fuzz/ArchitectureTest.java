package dev.miracle.fuzz;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

  /** Each package of the two modules, with the others of its module that it may use. */
  private static final Map<String, String> LAYOUT =
      Map.ofEntries(
          entry("oracle.target", ""),
          entry("oracle.process", ""),
          entry("oracle.linkage", ""),
          entry("oracle.program", "ir linkage process target"),
          entry("oracle.ir", "linkage target"),
          entry("oracle.interpreter", "linkage program target"),
          entry("oracle.inputs", "interpreter ir linkage program target"),
          entry("oracle.run", "linkage process program target"),
          entry("oracle.coverage", "process program target"),
          entry("oracle.backend", "coverage ir linkage process program run target"),
          entry("oracle.judge", "backend inputs interpreter ir linkage process program run target"),
          entry("fuzz.files", ""),
          entry("fuzz.generate", ""),
          entry("fuzz.reduce", ""),
          entry("fuzz.search", "files generate"),
          entry("fuzz.worker", "cause files generate search"),
          entry("fuzz.cause", "files reduce"),
          entry("fuzz.issue", "cause files reduce"),
          entry("fuzz.triage", "cause files issue reduce"),
          entry("fuzz.store", "cause files generate search triage"),
          entry("fuzz.campaign", "cause files generate reduce search store triage worker"),
          entry("fuzz.report", "cause files generate store triage"),
          entry("fuzz.replay", "cause reduce"),
          entry("fuzz.bench", "campaign cause files generate reduce replay search store triage"),
          entry(
              "fuzz.cli",
              "bench campaign cause files generate reduce replay report search store triage"));

  private static Stream<JavaClass> topLevelClassesOf(String module) {
    return PRODUCT.stream()
        .filter(each -> each.getPackageName().startsWith("dev.miracle." + module + "."))
        .filter(each -> each.isTopLevelClass() && !each.getSimpleName().equals("package-info"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"oracle", "fuzz"})
  void eachPackageUsesOnlyThoseThatTheLayoutAllows(String module) {
    String prefix = "dev.miracle." + module + ".";
    Function<JavaClass, String> part =
        each -> each.getPackageName().substring(prefix.length()).split("\\.")[0];
    for (JavaClass user : PRODUCT.that(resideInAPackage(prefix + "*.."))) {
      String own = part.apply(user);
      assertThat(LAYOUT).containsKey(module + "." + own);
      assertThat(user.getDirectDependenciesFromSelf())
          .map(Dependency::getTargetClass)
          .filteredOn(used -> used.getPackageName().startsWith(prefix))
          .map(part)
          .as(user.getName())
          .isSubsetOf((own + " " + LAYOUT.get(module + "." + own)).split(" "));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"oracle", "fuzz"})
  void noTwoClassesOfAModuleShareAName(String module) {
    assertThat(topLevelClassesOf(module).map(JavaClass::getSimpleName))
        .isNotEmpty()
        .doesNotHaveDuplicates();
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
    String[] own = {
      "dev.miracle.oracle.interpreter..",
      "dev.miracle.oracle.inputs..",
      "dev.miracle.oracle.linkage",
      "dev.miracle.oracle.program.input..",
      "dev.miracle.oracle.target.abi"
    };
    // These put the arguments of IR into an input, and so need its types and its target.
    String ofIr =
        ".*\\.program\\.input\\.(Ir\\w+|ArgumentPlaces|Bytes|DecimalFloats|FinalState)(\\$.*)?";
    classes()
        .that()
        .resideInAnyPackage(own)
        .and()
        .haveNameNotMatching(ofIr)
        .should()
        .onlyDependOnClassesThat(
            resideInAnyPackage(own)
                .and(not(nameMatching(ofIr)))
                .or(resideInAnyPackage("dev.miracle.selector.mir", "java..", "org.jspecify..")))
        .check(PRODUCT);
  }
}
