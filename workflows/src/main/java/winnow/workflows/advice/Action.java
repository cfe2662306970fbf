package winnow.workflows.advice;

import static java.util.stream.Collectors.joining;
import static winnow.workflows.advice.InWebUi.Update.toOperator;
import static winnow.workflows.advice.InWebUi.Update.toTheRun;

import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import winnow.workflows.Decision;
import winnow.workflows.format.Placeholder;
import winnow.workflows.format.Text;

/**
 * Something that Winnow can be told to do, both as a command and in the Web UI. Each factory here
 * keeps the two forms of one action side by side.
 *
 * @param words the command's arguments. One in capitals is for the person to fill in
 */
public record Action(List<String> words, InWebUi inWebUi) {
  public static Action of(InWebUi inWebUi, Object... words) {
    return new Action(Stream.of(words).map(String::valueOf).toList(), inWebUi);
  }

  /** A command that the Web UI has no way to do. */
  public static Action shell(Object... words) {
    return of(new InWebUi.NotOffered(), words);
  }

  /** What to type, quoted for a shell. */
  public String command() {
    return words.stream().map(Text::shellWord).collect(joining(" ", "winnow ", ""));
  }

  /** Only the command lifts the brake that {@code adopt-ledger} pulled. */
  public static Action resume(boolean adopted) {
    return adopted ? shell("resume") : of(toOperator("resume"), "resume");
  }

  public static Action ack(LocalDate date) {
    return of(toOperator("ack", "date", date), "ack", "--date", date, "--note", "WHY");
  }

  /** Shows who was not collected on a date, and why. */
  public static Action leftOut(LocalDate date) {
    return of(toOperator("left_out", "date", date), "report", "--date", date);
  }

  /** Shows the debits of a user or a reference. */
  public static Action user(String id) {
    return of(toOperator("user", "id", id), "user", id);
  }

  public static Action attempt(String id) {
    return of(toOperator("attempt", "id", id), "attempt", id);
  }

  /** A workflow that is gone takes no update, so the operator workflow takes it instead. */
  public static Action resolve(String workflowId, Decision decision, String attempt, boolean gone) {
    Object[] fields = {"decision", decision.word(), "attempt", attempt};
    return of(
        gone ? toOperator("resolve", fields) : toTheRun("resolve", fields),
        "resolve",
        workflowId,
        decision.word(),
        "--attempt",
        attempt);
  }

  public static Action resolveAll(Decision decision) {
    String word = decision.word();
    return of(toOperator("resolve_all", "decision", word), "resolve", "--all", word);
  }

  public static Action approve(String workflowId) {
    return of(toTheRun("approve"), "approve", workflowId);
  }

  public static Action approveWithout(String workflowId) {
    return of(
        toTheRun("approve", "without", List.of(Placeholder.REFERENCE)),
        "approve",
        workflowId,
        "--without",
        "REFERENCE");
  }

  public static Action cancel(String workflowId, boolean gone) {
    return of(
        gone ? toOperator("cancel", "workflow", workflowId) : new InWebUi.Cancellation(),
        "cancel",
        workflowId);
  }

  public static Action daily(LocalDate due) {
    String input = "{\"collection_date\": \"" + due + "\"}";
    return of(new InWebUi.Start("DailyCollectionWorkflow", input), "daily", "--date", due);
  }

  /** Sends a date's skipped entries again. */
  public static Action recollect(LocalDate date) {
    return of(toOperator("recollect", "date", date), "recollect", "--date", date);
  }

  /** {@code outcome} is rejected, cancelled or returned. */
  public static Action recollect(LocalDate date, String outcome) {
    InWebUi update = toOperator("recollect", "date", date, "outcome", outcome);
    return of(update, "recollect", "--date", date, "--outcome", outcome);
  }

  /** Sends debts that a person names. */
  public static Action recollect(List<String> references) {
    // A word that starts with a hyphen would be read as an option.
    Stream<String> names =
        references.stream().anyMatch(one -> one.startsWith("-"))
            ? references.stream().map(one -> "--reference=" + one)
            : Stream.concat(Stream.of("--reference"), references.stream());
    List<String> words =
        Stream.of(Stream.of("recollect"), names, Stream.of("--note", "WHY"))
            .flatMap(part -> part)
            .toList();
    return new Action(
        words, toOperator("recollect", "references", references, "note", Placeholder.NOTE));
  }

  /** Sends a date's skipped entries under a due date that the person chooses. */
  public static Action recollectAs(LocalDate date) {
    InWebUi update = toOperator("recollect", "date", date, "as", Placeholder.DUE_DATE);
    return of(update, "recollect", "--date", date, "--as", "DATE");
  }

  /** Says that a debt is not to be collected. */
  public static Action withdraw(String reference) {
    InWebUi update =
        toOperator("withdraw", "references", List.of(reference), "note", Placeholder.NOTE);
    return of(update, "withdraw", reference, "--note", "WHY");
  }

  /** Names the debit that a bank line returned. */
  public static Action matchDebit(long line) {
    InWebUi update = toOperator("match", "line", line, "debit", Placeholder.DEBIT);
    return of(update, "match", line, "--debit", "ID");
  }

  /** Names the debit whose money a bank line shows to be there. */
  public static Action matchSettled(long line) {
    InWebUi update = toOperator("match", "line", line, "debit", Placeholder.DEBIT, "settled", true);
    return of(update, "match", line, "--debit", "ID", "--settled");
  }

  public static Action ignoreLine(long line) {
    return of(toOperator("match", "line", line, "ignore", true), "match", line, "--ignore");
  }

  public static Action archive() {
    return of(new InWebUi.Start("ArchiveWorkflow", ""), "archive", "--wait");
  }
}
