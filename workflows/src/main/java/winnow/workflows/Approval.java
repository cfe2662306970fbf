package winnow.workflows;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import winnow.workflows.format.InputFields;
import winnow.workflows.format.Text;

/**
 * A person's approval of a list that is held for review: the input of the {@code approve} update.
 *
 * @param without IDs or references of entries to cancel first
 */
public record Approval(String by, @Nullable String note, List<String> without) {
  private static final String SHAPE =
      "{\"by\": \"your name\"}, where \"note\" and \"without\": [\"the reference\"] are optional.";

  public Approval {
    by = Text.line(by, 100);
    note = note == null || note.isBlank() ? null : Text.line(note, 1000);
    without = without.stream().map(String::strip).toList();
  }

  public static Approval parse(@Nullable JsonNode json) {
    InputFields fields = new InputFields(json, SHAPE, "by", "note", "without");
    return new Approval(fields.text("by"), fields.note(), fields.names("without"));
  }
}
