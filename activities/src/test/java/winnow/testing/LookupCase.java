package winnow.testing;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import winnow.ledger.sending.LookupRecorder;
import winnow.ledger.sending.LookupSchedule;
import winnow.provider.Attempt;
import winnow.provider.LookupClient;
import winnow.provider.Protocol;
import winnow.provider.Reply;
import winnow.provider.Verdict;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.Step;

/** A provider that answers later, and short words for its replies and look-ups. */
public abstract class LookupCase extends LedgerCase {
  protected static final Reply CREATED = reply(201, "{'status': 'CREATED', 'id': 'b7'}");
  protected static final String PROCESSING = "{'status': 'PROCESSING'}";
  protected static final String COMPLETED = "{'status': 'COMPLETED', 'failed': []}";

  protected final Map<String, String> pageShapes = new HashMap<>(LookupRules.PAGES);
  protected String submitted = ".status == \"CREATED\"";
  protected boolean pagesChargeOthers = true;

  protected LookupCase() {
    shapes.put("request", "{key: $key, items: .}");
  }

  @Override
  protected Protocol protocol() {
    return LookupRules.addTo(
        super.protocol(),
        submitted,
        LookupRules.lookup("\"/batches/\\($key)\"", null, null, pageShapes, pagesChargeOthers));
  }

  protected static String failed(String reference) {
    return "{'status': 'COMPLETED', 'failed': [{'reference': '"
        + reference
        + "', 'code': 'AC04'}]}";
  }

  protected LookupSchedule schedule() {
    return new LookupSchedule(ledger(), protocol().lookup());
  }

  /** How long the batch's workflow is told to wait for its next look-up. */
  protected Duration dueIn(BatchRef batch) {
    return ((Step.LookUp) schedule().addTo(step(batch), batch)).dueIn();
  }

  /** Lets the longest pause pass, and begins a look-up if the attempt gets one. */
  protected Optional<LookupRecorder.Begun> begin(Attempt attempt) {
    pass(300);
    return new LookupRecorder(schedule()).begin(attempt.id());
  }

  protected void finish(LookupRecorder.Begun begun, String... bodies) {
    List<Reply> pages = Stream.of(bodies).map(body -> reply(200, body)).toList();
    finish(
        begun,
        new LookupClient.Result(
            protocol().lookup().read(pages, begun.call(), false), pages, Duration.ZERO, false));
  }

  protected void finish(LookupRecorder.Begun begun, LookupClient.Result result) {
    new LookupRecorder(schedule()).record(begun, result);
  }

  /** One whole look-up, which gets these pages. */
  protected void lookUp(Attempt attempt, String... pages) {
    finish(begin(attempt).orElseThrow(), pages);
  }

  protected void lookUpAndFindNothing(Attempt attempt) {
    finish(
        begin(attempt).orElseThrow(),
        LookupClient.Result.failed(new Verdict.Unclear("The provider answered HTTP 404.")));
  }
}
