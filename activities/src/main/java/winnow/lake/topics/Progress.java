package winnow.lake.topics;

import static java.util.function.Predicate.not;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.lake.store.JsonFile;
import winnow.lake.store.LakeException;
import winnow.lake.store.Store;
import winnow.workflows.ArchiveResult.Loss;

/**
 * How far one partition of one topic ID has been copied. It lives in the lake, and is never
 * deleted.
 *
 * @param next the first offset that is not yet copied and counted
 * @param claimed the range from {@code next} that is being copied, or null
 * @param openDates dates that it has added rows to, and that may not yet be marked complete
 * @param losses the newest of them
 * @param unmarked the last loss, until its dates are marked as lost
 */
record Progress(
    long next,
    @Nullable Claim claimed,
    List<LocalDate> openDates,
    List<Loss> losses,
    @Nullable Loss unmarked) {
  static final int MOST_LOSSES = 10;

  /**
   * A range of offsets whose files are fixed.
   *
   * @param end the first offset after it
   * @param zone gave its records their dates, and still does if {@code calendar.zone} has changed
   * @param dates each has one file
   */
  record Claim(long end, ZoneId zone, List<LocalDate> dates) {}

  static JsonFile<Progress> file(Store store, String topic, String topicId, int partition) {
    return new JsonFile<>(
        store,
        TopicState.folder(topic) + "/" + topicId + "/" + partition + ".json",
        Progress.class);
  }

  /** Starting again without it would copy records twice. */
  static LakeException deleted(JsonFile<Progress> file) {
    return new LakeException(
        file.url()
            + " says how far a partition has been copied, and it is gone. Restore it from a backup or an earlier version.");
  }

  static Progress startingAt(long offset) {
    return new Progress(offset, null, List.of(), List.of(), null);
  }

  Progress claiming(Claim claim) {
    return new Progress(next, claim, openDates, losses, unmarked);
  }

  /** After the claim's files are counted. It changes nothing if somebody else got there first. */
  Progress finishing(Claim claim) {
    if (next >= claim.end()) {
      return this;
    }
    List<LocalDate> open =
        Stream.concat(openDates.stream(), claim.dates().stream()).distinct().sorted().toList();
    return new Progress(claim.end(), null, open, losses, unmarked);
  }

  Progress skippingTo(long offset) {
    return new Progress(offset, null, openDates, losses, unmarked);
  }

  Progress with(Loss loss) {
    return new Progress(next, claimed, openDates, withNewest(losses, loss), loss);
  }

  Progress afterMarking(Loss loss) {
    return loss.equals(unmarked) ? new Progress(next, claimed, openDates, losses, null) : this;
  }

  Progress without(Set<LocalDate> completeDates) {
    List<LocalDate> open = openDates.stream().filter(not(completeDates::contains)).toList();
    return new Progress(next, claimed, open, losses, unmarked);
  }

  /** A loss that is already there keeps the time at which it was first found. */
  static List<Loss> withNewest(List<Loss> losses, Loss loss) {
    return losses.stream().anyMatch(known -> known.text().equals(loss.text()))
        ? losses
        : Stream.concat(Stream.of(loss), losses.stream()).limit(MOST_LOSSES).toList();
  }
}
