package winnow.worker;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.NodeList;
import winnow.collection.Sender;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.intake.ListStore;
import winnow.ledger.sending.Claims;
import winnow.ledger.sending.ReplyRecorder;
import winnow.ledger.sending.VerdictEffects;
import winnow.ledger.store.Transitions;
import winnow.provider.HttpProvider;
import winnow.provider.Provider;

class ArchitectureTest {
  private static final JavaClasses WINNOW =
      new ClassFileImporter()
          .withImportOption(
              location -> !location.contains("test-classes") && !location.contains("-tests.jar"))
          .importPackages("winnow");

  private static List<String> texts(String module, String path) throws Exception {
    NodeList found =
        (NodeList)
            XPathFactory.newInstance()
                .newXPath()
                .evaluate(
                    path,
                    DocumentBuilderFactory.newInstance()
                        .newDocumentBuilder()
                        .parse(new File("../" + module + "/pom.xml")),
                    XPathConstants.NODESET);
    return IntStream.range(0, found.getLength())
        .mapToObj(at -> found.item(at).getTextContent())
        .toList();
  }

  @Test
  void theFourModulesDependOnEachOtherOneWay() throws Exception {
    String all = "/project/dependencies/dependency/artifactId";
    String own = "/project/dependencies/dependency[groupId='winnow']/artifactId";

    assertThat(texts(".", "//module"))
        .containsExactly("workflows", "activities", "starter", "worker");
    assertThat(texts("workflows", all)).containsExactly("temporal-sdk");
    assertThat(texts("starter", all)).containsExactly("winnow-workflows");
    assertThat(texts("activities", own)).containsExactly("winnow-workflows");
    assertThat(texts("worker", own))
        .containsExactly("winnow-workflows", "winnow-activities", "winnow-starter");
  }

  /**
   * A package may use only those that come before it here. A new package must be given its place.
   */
  private static final List<String> ORDER =
      List.of(
          "workflows.format",
          "workflows",
          "workflows.advice",
          "workflows.activity",
          "workflows.page",
          "workflows.runtime",
          "workflows.runtime.collection",
          "workflows.runtime.operator",
          "workflows.runtime.bank",
          "workflows.runtime.lake",
          "starter",
          "jq",
          "entry",
          "calendar",
          "http",
          "kafka",
          "provider",
          "source",
          "statements",
          "ledger",
          "ledger.db",
          "ledger.outbox",
          "ledger.store",
          "ledger.debt",
          "ledger.control",
          "ledger.intake",
          "ledger.sending",
          "ledger.bank",
          "ledger.operator",
          "ledger.again",
          "ledger.shortfall",
          "ledger.query",
          "ledger.report",
          "ledger.retention",
          "ledger.archive",
          "events",
          "lake.store",
          "lake.table",
          "lake.topics",
          "lake.export",
          "lake",
          "collection",
          "file",
          "sandbox",
          "config",
          "temporal",
          "operations.health",
          "operations",
          "report",
          "monitoring",
          "operator",
          "worker",
          "cli.support",
          "cli.collect",
          "cli.operate",
          "cli.bank",
          "cli.records",
          "cli.lake",
          "cli.setup",
          "cli");

  private static String packageOf(JavaClass type) {
    return type.getBaseComponentType().getPackageName().replaceFirst("^winnow\\.", "");
  }

  @Test
  void eachPackageUsesOnlyThoseBeforeIt() {
    for (JavaClass type : WINNOW) {
      assertThat(ORDER).contains(packageOf(type));
      assertThat(type.getDirectDependenciesFromSelf())
          .filteredOn(
              use ->
                  use.getTargetClass()
                      .getBaseComponentType()
                      .getPackageName()
                      .startsWith("winnow."))
          .noneMatch(
              use ->
                  ORDER.indexOf(packageOf(use.getTargetClass())) > ORDER.indexOf(packageOf(type)));
    }
  }

  @Test
  void onlyTheWorkersWiringSeesTheWorkflowsCode() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "winnow.workflows.runtime..", "winnow.workflows.page", "winnow.worker")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("winnow.workflows.runtime..", "winnow.workflows.page")
        .check(WINNOW);
  }

  @Test
  void viewsAndThePurgeChangeNoState() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "winnow.ledger.query..",
            "winnow.ledger.report..",
            "winnow.ledger.retention..",
            "winnow.report..",
            "winnow.monitoring..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Transitions.class, Claims.class, ReplyRecorder.class, VerdictEffects.class)
        .check(WINNOW);
  }

  @Test
  void onlyTransitionsChangesAnOutcomeOrAState() throws IOException {
    Pattern change =
        Pattern.compile(
            "UPDATE (attempt|entry|batch) SET[^;]*?\\b(state|outcome|round|stopped_by|contradicted|finished_at) = ");
    try (Stream<Path> files = Files.walk(Path.of("../activities/src/main/java"))) {
      for (Path file :
          files
              .filter(Files::isRegularFile)
              .filter(file -> !file.endsWith("Transitions.java"))
              .toList()) {
        assertThat(Files.readString(file).replaceAll("WHERE[^;]*", ""))
            .as("%s", file)
            .doesNotContainPattern(change);
      }
    }
  }

  @Test
  void operationsNeverPrint() {
    noClasses()
        .that()
        .resideInAPackage("winnow.operations..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(PrintWriter.class, PrintStream.class)
        .check(WINNOW);
  }

  @Test
  void workflowCodeHasNoThreadsAndNoInputOrOutput() {
    noClasses()
        .that()
        .resideInAPackage("winnow.workflows..")
        .should()
        .dependOnClassesThat(
            describe(
                "do I/O, run threads or keep time",
                type ->
                    type.getName()
                            .matches(
                                "java\\.(io|nio|net|sql|util\\.concurrent)\\..*|java\\.lang\\.(Thread|System|Runtime)|java\\.time\\.Clock|java\\.util\\.(Date|Timer|Random)")
                        && !type.isAssignableTo(Exception.class)))
        .check(WINNOW);
  }

  @Test
  void nothingReadsTheSystemClockOrZoneButTheTerminal() {
    noClasses()
        .that()
        .doNotHaveSimpleName("Terminal")
        .should()
        .callMethodWhere(
            describe(
                "reads the time",
                call ->
                    (call.getTargetOwner().getPackageName().equals("java.time")
                            && call.getName().matches("now|system.*"))
                        || call.getTarget()
                            .getFullName()
                            .equals("java.lang.System.currentTimeMillis()")))
        .check(WINNOW);
  }

  @Test
  void workflowCodeDrawsNoRandomNumber() {
    noClasses()
        .that()
        .resideInAPackage("winnow.workflows..")
        .should()
        .callMethod(UUID.class, "randomUUID")
        .orShould()
        .callMethod(Math.class, "random")
        .check(WINNOW);
  }

  @Test
  void theLakeCannotReachTheCodeThatSendsMoney() {
    noClasses()
        .that()
        .resideInAnyPackage("winnow.lake..", "winnow.kafka..", "winnow.ledger.archive..")
        .should()
        .transitivelyDependOnClassesThat(
            resideInAnyPackage(
                    "winnow.collection..", "winnow.ledger.sending..", "winnow.ledger.operator..")
                .or(belongToAnyOf(Provider.class, HttpProvider.class, ListStore.class)))
        .check(WINNOW);
  }

  @Test
  void theLakeChangesNothingInTheLedgerButItsOwnLog() {
    noClasses()
        .that()
        .resideInAPackage("winnow.lake..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Transitions.class, Tx.class)
        .orShould()
        .callMethodWhere(
            describe(
                "writes to the ledger",
                call ->
                    call.getTargetOwner().isEquivalentTo(Ledger.class)
                        && !call.getName().equals("clock")))
        .check(WINNOW);
  }

  @Test
  void onlyTheSenderCallsTheProvider() {
    classes()
        .that()
        .belongToAnyOf(Provider.Session.class)
        .should()
        .onlyHaveDependentClassesThat()
        .belongToAnyOf(Sender.class, Provider.class, HttpProvider.class)
        .check(WINNOW);
  }
}
