package winnow.workflows;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import winnow.workflows.format.InputFields;
import winnow.workflows.format.LowercaseEnum;
import winnow.workflows.format.Text;

/**
 * A person's decision on one attempt: the input of the {@code resolve} update.
 *
 * @param without IDs or references of entries that were not charged, to be recorded as rejected
 * @param reason the provider's reason or code for those entries, which holds and retries go by
 */
public record Resolution(
    Decision decision,
    String attempt,
    String by,
    @Nullable String note,
    List<String> without,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String reason) {
  private static final String SHAPE =
      "{\"decision\": \"collected\", \"attempt\": \"the attempt's ID\", \"by\": \"your name\"}, where the decision is"
          + " collected, retry, recheck or cancel, and \"note\", \"without\": [\"the reference\"] and its \"reason\" are optional."
          + " The run's User Metadata tab has each decision ready to paste.";

  public Resolution {
    attempt = attempt.strip();
    by = Text.line(by, 100);
    note = note == null ? null : Text.line(note, 1000);
    without = without.stream().map(String::strip).toList();
    reason = reason == null || reason.isBlank() ? null : Text.line(reason.strip(), 1000);
  }

  public Resolution(
      Decision decision, String attempt, String by, @Nullable String note, List<String> without) {
    this(decision, attempt, by, note, without, null);
  }

  public static Resolution of(Decision decision, String attempt, String by) {
    return new Resolution(decision, attempt, by, null, List.of());
  }

  public static Resolution parse(@Nullable JsonNode json) {
    InputFields fields =
        new InputFields(json, SHAPE, "decision", "attempt", "by", "note", "without", "reason");
    String word = fields.text("decision");
    Decision decision =
        LowercaseEnum.find(Decision.class, word)
            .orElseThrow(() -> fields.wrong("\"" + Text.line(word, 40) + "\" is not a decision"));

    return new Resolution(
        decision,
        fields.text("attempt"),
        fields.text("by"),
        fields.note(),
        fields.names("without"),
        fields.has("reason") ? fields.text("reason") : null);
  }
}
