package winnow.ledger.intake;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import winnow.entry.Feed;
import winnow.entry.Lineage;

/** A list's elements, each with what it keeps from a stored entry if it is a copy of one. */
@FunctionalInterface
public interface Elements {
  void forEach(BiConsumer<JsonNode, @Nullable Lineage> action);

  /** See {@link Feed#whyIncomplete}. */
  default Optional<String> whyIncomplete() {
    return Optional.empty();
  }

  /** For elements that are no copies. */
  static Elements of(Feed feed) {
    return new Elements() {
      @Override
      public void forEach(BiConsumer<JsonNode, @Nullable Lineage> action) {
        feed.forEach(element -> action.accept(element, null));
      }

      @Override
      public Optional<String> whyIncomplete() {
        return feed.whyIncomplete();
      }
    };
  }
}
