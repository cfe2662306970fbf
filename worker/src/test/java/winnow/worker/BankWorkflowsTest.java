package winnow.worker;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import winnow.sandbox.Sandbox;
import winnow.temporal.Schedules;
import winnow.testing.Site;
import winnow.workflows.Cause;
import winnow.workflows.Reconciliation;
import winnow.workflows.Status;
import winnow.workflows.Totals;
import winnow.workflows.Visibility;

/** Statements and retries on a real server, against the sandbox, which counts its own charges. */
class BankWorkflowsTest extends OnServer {
  private Sandbox sandbox;

  @BeforeEach
  void useTheSandbox() {
    sandbox = new Sandbox(0, 300);
    site.set("provider.url", sandbox.url() + "/process-user-ids")
        .set("provider.request", "{debits: $debits}")
        .set("source.url", sandbox.url() + "/debts?date={date}")
        .set(
            "statements",
            Map.of("url", sandbox.url() + "/statement?since={since}", "cron", "0 0 29 2 *"))
        .set("retries", Map.of("reasons", List.of("AM04"), "after", List.of("1ms")));
  }

  @AfterEach
  void stopTheSandbox() {
    sandbox.close();
  }

  private String done(String... words) {
    Site.Ran ran = site.winnow(words);
    assertThat(ran.code()).as(ran.out() + ran.err()).isZero();
    return ran.out();
  }

  @Test
  void aReturnIsFetchedAndRetriedOnceAndAnUnmatchedOneWaitsForAnUpdate() {
    startWorker();
    assertThat(Schedules.of(site.config()))
        .filteredOn(schedule -> schedule.timing() != null)
        .hasSize(2)
        .noneMatch(schedule -> schedule.isMissing(server));
    done("daily", "--wait");

    assertThat(done("reconcile", "--fetch", "--wait"))
        .contains("299 debits settled and 1 returned");
    assertThat(done("retries", "--dry-run")).contains("Would send 1 entry", "\"try_number\":2");
    String retries = done("retries", "--wait", "--by", "ann").lines().findFirst().orElseThrow();
    assertThat(done("report")).containsPattern(retries + "  retries .* started by ann");
    resetToStart(retries);

    assertThat(workflows.stub(retries).getResult(Totals.class).collected()).isEqualTo(1);
    assertThat(done("retries", "--wait")).contains("No retry is ready");
    assertThat(sandbox.summary()).isEqualTo(new Sandbox.Summary(2, 300, 1, 0));

    Path file = site.write("returns.csv", "Reference;Status;Amount\nnot ours;Returned;12,50\n");
    Site.Ran unmatched = site.winnow("reconcile", file.toString());
    assertThat(unmatched.code()).isEqualTo(3);
    assertThat(unmatched.out()).contains("bank line 2: return of reference not ours, 12.50");
    assertThat(site.winnow("status").out()).contains("winnow match 2 --ignore");
    assertThat(
            workflows
                .stub(Visibility.operatorId(site.taskQueue))
                .update("match", String.class, Map.of("line", 2, "ignore", true, "by", "ops")))
        .contains("is ignored");
    done("match");
  }

  @Test
  void aFeedWithABadLineNeedsAttentionAndGivesNothing() {
    site.set(
        "statements",
        Map.of("url", site.bank.url() + "/events?since={since}", "cron", "0 0 29 2 *"));
    site.bank.due =
        "[{\"reference\": \"a\", \"status\": \"returned\"}, {\"reference\": \"b\", \"status\": \"pending\"}]";
    startWorker();

    String run = done("reconcile", "--fetch").strip();

    eventually(
        () -> {
          Status status = workflows.stub(run).query("status", Status.class);
          assertThat(status.cause()).isEqualTo(Cause.SOURCE);
          assertThat(status.detail())
              .contains("line 2: the status must be")
              .doesNotContain("pending");
        });
    assertThat(site.bank.fetches.get(0)).endsWith("since=" + site.config().today().minusDays(5));
    site.bank.due = "[]";
    assertThat(workflows.stub(run).getResult(Reconciliation.class)).isEqualTo(Reconciliation.NONE);
    done("match");
  }
}
