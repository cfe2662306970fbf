package winnow.cli.collect;

import java.time.LocalDate;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import winnow.entry.Feed;
import winnow.starter.CollectionHandle;
import winnow.starter.Starter;

/**
 * What {@code collect} or {@code daily} is asked to do.
 *
 * @param feed its entries, for a dry run
 * @param start starts its workflows, and hands each over as soon as it exists
 */
record CollectionJob(
    LocalDate date,
    boolean daily,
    Supplier<Feed> feed,
    BiConsumer<Starter, Consumer<CollectionHandle>> start) {
  /** Each run of a command is a list of its own. The date is what keeps a second one harmless. */
  static String newKey(LocalDate date) {
    return date + "-cli-" + UUID.randomUUID().toString().substring(24);
  }
}
