package winnow.workflows.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import winnow.workflows.Cause;
import winnow.workflows.Decision;
import winnow.workflows.LeftOut;
import winnow.workflows.Outcome;
import winnow.workflows.Resolution;
import winnow.workflows.Totals;
import winnow.workflows.UserId;
import winnow.workflows.activity.Call;
import winnow.workflows.activity.Step;
import winnow.workflows.advice.Advice;
import winnow.workflows.format.Json;

class RunDetailsPageTest {
  private static final LocalDate DATE = LocalDate.parse("2027-01-04");
  private final RunDetailsPage page = new RunDetailsPage("operator-collections");

  @Test
  void aProvidersReasonStaysTextInTheWebUi() {
    LeftOut named =
        new LeftOut(UserId.of(1), Outcome.REJECTED, "`\n[pay here](https://example.com)");

    assertThat(
            page.refusal(
                new Step.SendRest(
                    new Call("a1", 1, 1, Instant.EPOCH), List.of(named), List.of(), null),
                DATE))
        .contains("- ` 1 ` rejected: ` ' [pay here](https://example.com) `\n");
  }

  @Test
  void backticksKeepACommandAsTypedAndLetNoLinkThrough() {
    assertThat(Markdown.sentences("Run `winnow ack --date D`, [a](b) ``[c](d)` <e>"))
        .isEqualTo("Run  ` winnow ack --date D `, \\[a\\](b)  \\[c\\](d) `  <e> `");
  }

  @Test
  void eachDecisionOnOfferCanBePastedWhole() {
    List<Resolution> offered =
        page.parked(
                Advice.on(
                    Cause.IN_DOUBT,
                    new Advice.ParkedCall("march", "a1", false, false, true, false)),
                null)
            .lines()
            .filter(line -> line.contains("\"decision\""))
            .map(line -> Resolution.parse(Json.read(line.replace("`", ""))))
            .toList();

    assertThat(offered)
        .extracting(Resolution::decision)
        .containsExactlyInAnyOrder(Decision.values());
    assertThat(offered).extracting(Resolution::attempt).containsOnly("a1");
  }

  @Test
  void aBatchThatTheLedgerDoesNotKnowIsOfferedOnlyACancel() {
    assertThat(page.parked(Advice.withoutACall(Cause.LEDGER, "march"), null))
        .contains("Request Cancellation")
        .doesNotContain("approve");
  }

  @Test
  void pastTheFirstHundredItSaysHowToGetTheRestOfThatDate() {
    LeftOut first = new LeftOut(UserId.of(1), Outcome.SKIPPED, null);
    Totals totals = new Totals(DATE, 300, 0, 0, 0, 300, 0, 0, 0, Collections.nCopies(100, first));

    assertThat(page.result(totals, null, null))
        .contains("the first 100 of 300", "winnow report --date 2027-01-04 --format csv")
        .contains("` left_out ` to ` operator-collections `", "{\"date\": \"2027-01-04\"");
  }
}
