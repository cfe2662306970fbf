package winnow.lake.topics;

import static java.util.Comparator.naturalOrder;

import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import winnow.lake.table.Table;
import winnow.workflows.ArchiveResult.Loss;

/** Says in a topic's manifests which of its days are complete, and which may lack records. */
record TopicDays(TopicArchive.Setup setup, Table<?> table, Runnable checkpoint) {
  /** The last date whose records had all had time to reach Kafka by this moment. */
  LocalDate lastOneOver(Instant moment) {
    return LocalDate.ofInstant(moment.minus(setup.grace()), setup.zone()).minusDays(1);
  }

  /** A date that is marked as lost is left to {@link #completeAcknowledged}. */
  void markComplete(Collection<LocalDate> dates) {
    dates.forEach(date -> change(date, day -> day.lost() ? day : completed(day, date)));
  }

  /**
   * Marks each date from the first that the last good pass left open, to that of the discovery. If
   * no pass has been good yet, they start at the oldest of {@code openDates}.
   */
  Gap markLost(Loss loss, TopicState state, List<LocalDate> openDates) {
    LocalDate found = LocalDate.ofInstant(Instant.ofEpochMilli(loss.foundAt()), setup.zone());
    Stream<LocalDate> open =
        state.completeThrough() == null
            ? openDates.stream().filter(date -> !date.equals(RecordDates.UNDATED))
            : Stream.of(state.completeThrough().plusDays(1));
    Gap gap =
        new Gap(loss, open.filter(found::isAfter).min(naturalOrder()).orElse(found), found, false);
    gap.dates().forEach(date -> change(date, TopicManifest::withLoss));
    return gap;
  }

  /**
   * Completes each lost date that is over, once all its losses are acknowledged. Returns the gaps
   * that need nothing more.
   */
  List<Gap> completeAcknowledged(List<Gap> gaps, Predicate<Loss> acknowledged, LocalDate through) {
    List<Gap> waiting = gaps.stream().filter(gap -> !acknowledged.test(gap.loss())).toList();
    List<Gap> seen = new ArrayList<>(gaps);
    seen.removeAll(waiting);
    seen.stream()
        .flatMap(Gap::dates)
        .filter(
            date -> !date.isAfter(through) && waiting.stream().noneMatch(gap -> gap.covers(date)))
        .forEach(date -> change(date, day -> completed(day.withLoss(), date)));
    return seen.stream().filter(gap -> !gap.last().isAfter(through)).toList();
  }

  private TopicManifest completed(TopicManifest day, LocalDate date) {
    Instant end = date.plusDays(1).atStartOfDay(setup.zone()).toInstant();
    return day.completed(
        setup.clock().instant(), end.plus(setup.grace()).plus(setup.every().multipliedBy(2)));
  }

  private void change(LocalDate date, UnaryOperator<TopicManifest> change) {
    checkpoint.run();
    TopicManifest.update(setup.store(), table, date, change);
  }
}
