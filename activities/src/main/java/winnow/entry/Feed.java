package winnow.entry;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import java.util.function.Consumer;

/** A list's elements, handed over one at a time so that no list has to fit in memory. */
@FunctionalInterface
public interface Feed {
  void forEach(Consumer<JsonNode> element);

  /** After the reading: why the list may not be whole, if so. Such a list is held for review. */
  default Optional<String> whyIncomplete() {
    return Optional.empty();
  }
}
