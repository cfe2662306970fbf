package winnow.ledger.intake;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import winnow.entry.Feed;
import winnow.entry.Lineage;

/** A list's elements, each with what it keeps from a stored entry if it is a copy of one. */
@FunctionalInterface
public interface Elements {
  void forEach(BiConsumer<JsonNode, @Nullable Lineage> action);

  /** For elements that are no copies. */
  static Elements of(Feed feed) {
    return action -> feed.forEach(element -> action.accept(element, null));
  }
}
