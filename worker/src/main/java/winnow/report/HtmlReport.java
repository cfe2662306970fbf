package winnow.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import winnow.ledger.query.Days;
import winnow.ledger.query.ReportSnapshot;
import winnow.workflows.Outcome;
import winnow.workflows.Totals;
import winnow.workflows.format.Text;

/** The report as one page that needs no script and no network. It says wherever it cuts a list. */
public final class HtmlReport {
  private static final int MOST_DAYS = 400;
  private static final int MOST_REASONS = 25;
  private static final int MOST_BATCHES = 100;
  private static final int MOST_ROUNDS = 20;
  private static final int MOST_ACTS = 200;
  private static final Html NOTHING = Html.of("");

  public static void write(ReportSnapshot extract, Writer out) throws IOException {
    Tally tally = Tally.of(extract);
    String dates = Wording.dates(extract.from(), extract.to());
    out.write(
        Html.of(
                """
        <!doctype html>
        <html lang="en">
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
        <title>Collections, {}</title>
        <style>{}</style>
        <h1>Collections, {}</h1>
        <p class="note">As of {}. Collected means accepted by the provider, which is not yet settled.</p>
        {}
        </html>
        """,
                dates,
                style(),
                dates,
                extract.calendar().show(extract.takenAt()),
                Stream.of(
                    totals(extract.totals()),
                    days(extract),
                    amounts(tally, extract.purged()),
                    reasons(tally),
                    decisions(extract),
                    batches(extract),
                    leftOut(tally)))
            .markup());
  }

  private static Html style() throws IOException {
    try (InputStream css = requireNonNull(HtmlReport.class.getResourceAsStream("report.css"))) {
      return new Html(new String(css.readAllBytes(), UTF_8));
    }
  }

  private static Html totals(Totals totals) {
    String tile = "<div class=\"{}\"><dt>{}</dt><dd>{}</dd></div>";
    return Html.of(
        "<dl>{}{}</dl>\n",
        Html.of(tile, "total", "entries", Text.number(totals.total())),
        Stream.of(Outcome.values())
            .map(
                outcome ->
                    Html.of(
                        tile,
                        totals.count(outcome) == 0 ? "zero" : outcome.word(),
                        label(outcome),
                        Text.number(totals.count(outcome)))));
  }

  private static Html days(ReportSnapshot extract) {
    List<Days.Day> all = extract.days();
    List<Days.Day> days = all.subList(Math.max(0, all.size() - MOST_DAYS), all.size());
    long largest = days.stream().mapToLong(day -> day.totals().total()).max().orElse(0);
    return section(
        "Outcomes by day",
        "<th>Date<th>Standing<th class=\"chart\">Outcomes<th class=\"n\">Entries",
        days.stream()
            .map(
                day ->
                    Html.of(
                        "<tr><td class=\"date\">{}<td class=\"{}\">{}<td><div class=\"bar\">{}</div><small>{}</small>{}<td class=\"n\">{}\n",
                        day.date(),
                        day.complete() && day.onTime()
                            ? "good"
                            : day.complete() || day.overdue() ? "bad" : "note",
                        day.standing(),
                        outcomes(day.totals())
                            .map(outcome -> bar(outcome, day.totals().count(outcome), largest)),
                        counts(day.totals()),
                        Wording.remarks(day).stream()
                            .map(remark -> Html.of("<small class=\"remark\">{}</small>", remark)),
                        Text.number(day.totals().total()))),
        all.isEmpty()
            ? Stream.of("There is no list.")
            : Stream.concat(
                Wording.missing(extract),
                cut(days.size(), all.size(), "A report with --format json has the earlier ones.")));
  }

  private static Html amounts(Tally tally, long purged) {
    return section(
        "Amounts",
        "<th>Currency<th>Outcome<th class=\"n\">Entries<th class=\"n\">Amount",
        tally.sums().stream()
            .map(
                sum ->
                    Html.of(
                        "<tr><td>{}<td>{}<td class=\"n\">{}<td class=\"n\">{}\n",
                        sum.shownCurrency(),
                        badge(sum.outcome()),
                        Text.number(sum.entries()),
                        sum.shownAmount())),
        tally.gapsInSums(purged).stream());
  }

  private static Html reasons(Tally tally) {
    List<Tally.Reason> reasons = tally.reasons(MOST_REASONS);
    long largest = reasons.stream().mapToLong(Tally.Reason::entries).max().orElse(0);
    return section(
        "Rejections by reason",
        "<th>Reason<th class=\"chart\"><th class=\"n\">Entries",
        reasons.stream()
            .map(
                reason ->
                    Html.of(
                        "<tr><td>{}<td><div class=\"bar\">{}</div><td class=\"n\">{}\n",
                        reason.text(),
                        bar(Outcome.REJECTED, reason.entries(), largest),
                        Text.number(reason.entries()))),
        Stream.empty());
  }

  private static Html decisions(ReportSnapshot extract) {
    FirstActs acts = FirstActs.of(extract, MOST_ACTS);
    return section(
        "Decisions",
        "<th>When<th>Who<th>What<th>Note",
        acts.shown().stream()
            .map(
                act ->
                    Html.of(
                        "<tr><td class=\"date\">{}<td>{}<td>{}<small>{}</small><td>{}\n",
                        extract.calendar().show(act.at()),
                        act.by(),
                        act.action(),
                        Wording.subject(act),
                        Objects.toString(act.note(), ""))),
        cut(
            acts.shown().size(),
            acts.shown().size() + acts.more(),
            "A report with --format json has them all."));
  }

  private static Html batches(ReportSnapshot extract) {
    List<ReportSnapshot.Batch> batches = extract.batches(MOST_BATCHES, MOST_ROUNDS);
    return section(
        "Batches",
        "<th>Workflow<th>Rounds",
        batches.stream()
            .map(
                batch ->
                    Html.of(
                        "<tr><td><code>{}</code><small>{}</small><td>{}\n",
                        batch.workflowId(),
                        counts(batch.totals()),
                        rounds(batch))),
        cut(
            batches.size(),
            extract.batchCount(),
            "Open batches come first, and then those with the most rounds."));
  }

  private static Html rounds(ReportSnapshot.Batch batch) {
    int more = batch.rounds() - batch.attempts().size();
    return batch.rounds() == 0
        ? Html.of("<span class=\"note\">No call.</span>")
        : Html.of(
            "<ol>{}</ol>{}",
            batch.attempts().stream()
                .map(
                    attempt ->
                        Html.of(
                            "<li title=\"Attempt {}\">{}. {}",
                            attempt.id(),
                            Text.entries(attempt.entries()),
                            Wording.result(attempt))),
            more == 0 ? NOTHING : Html.of("<small>and {} more</small>", Text.number(more)));
  }

  private static Html leftOut(Tally tally) {
    return section(
        "Not collected",
        "<th>User<th>Outcome<th>Reason",
        tally.leftOut().stream()
            .map(
                entry ->
                    Html.of(
                        "<tr><td><code>{}</code><td>{}<td>{}\n",
                        String.valueOf(entry.userId()),
                        badge(entry.outcome()),
                        Text.line(Objects.toString(entry.reason(), ""), Tally.LONGEST_REASON))),
        cut(
            tally.leftOut().size(),
            tally.notCollected(),
            "A report with --format csv has them all."));
  }

  /** Left out if it has nothing to say. */
  private static Html section(
      String title, String headings, Stream<Html> rows, Stream<String> notes) {
    Html body = Html.of("{}", rows);
    Html said = Html.of("{}", notes.map(note -> Html.of("<p class=\"note\">{}</p>", note)));
    return body.equals(NOTHING) && said.equals(NOTHING)
        ? NOTHING
        : Html.of(
            "<section><h2>{}</h2>{}{}</section>\n",
            title,
            said,
            body.equals(NOTHING)
                ? NOTHING
                : Html.of("<table><thead><tr>{}<tbody>\n{}</table>", new Html(headings), body));
  }

  private static Stream<String> cut(long shown, long all, String advice) {
    return shown == all
        ? Stream.empty()
        : Stream.of("Showing " + Text.number(shown) + " of " + Text.number(all) + ". " + advice);
  }

  private static Stream<Outcome> outcomes(Totals totals) {
    return Stream.of(Outcome.values()).filter(outcome -> totals.count(outcome) > 0);
  }

  private static String counts(Totals totals) {
    return outcomes(totals)
        .map(outcome -> Text.number(totals.count(outcome)) + " " + label(outcome))
        .collect(joining(", "));
  }

  private static Html bar(Outcome outcome, long count, long largest) {
    return Html.of(
        "<span class=\"{}\" style=\"width:{}%\" title=\"{} {}\"></span>",
        outcome.word(),
        String.format(Locale.ROOT, "%.2f", 100.0 * count / largest),
        Text.number(count),
        label(outcome));
  }

  private static Html badge(Outcome outcome) {
    return Html.of("<span class=\"badge {}\">{}</span>", outcome.word(), label(outcome));
  }

  private static String label(Outcome outcome) {
    return outcome.word().replace('_', ' ');
  }

  private HtmlReport() {}
}
