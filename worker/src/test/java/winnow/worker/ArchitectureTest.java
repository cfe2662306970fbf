package winnow.worker;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.File;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.NodeList;
import winnow.collection.Sender;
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

  @Test
  void packagesFormNoCycle() {
    slices().matching("winnow.(*)").should().beFreeOfCycles().check(WINNOW);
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
                    "winnow.collection..",
                    "winnow.ledger.sending..",
                    "winnow.ledger.intake..",
                    "winnow.ledger.operator..")
                .or(belongToAnyOf(Provider.class, HttpProvider.class, Transitions.class)))
        .check(WINNOW);
  }

  @Test
  void onlyTheSenderCallsTheProvider() {
    classes()
        .that()
        .belongToAnyOf(Provider.Line.class)
        .should()
        .onlyHaveDependentClassesThat()
        .belongToAnyOf(Sender.class, Provider.class, HttpProvider.class)
        .check(WINNOW);
  }
}
