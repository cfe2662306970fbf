package winnow.entry;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A list's elements, handed over one at a time so that no list has to fit in memory. */
@FunctionalInterface
public interface Feed {
  void forEach(Consumer<JsonNode> element);

  /** Hands over the elements in lists of this size, and then the rest. */
  default void inChunks(int size, Consumer<List<JsonNode>> action) {
    List<JsonNode> some = new ArrayList<>();
    forEach(
        element -> {
          some.add(element);
          if (some.size() == size) {
            action.accept(List.copyOf(some));
            some.clear();
          }
        });
    if (!some.isEmpty()) {
      action.accept(some);
    }
  }

  /** After the reading: why the list may not be whole, if so. Such a list is held for review. */
  default Optional<String> whyIncomplete() {
    return Optional.empty();
  }
}
