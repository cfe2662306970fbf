package winnow.ledger;

import java.math.BigDecimal;
import java.util.Map;

/**
 * What holds a list for review before its first call.
 *
 * @param growth how many times the usual size a daily list may have; 0 for no limit
 * @param entryOver the largest amount of one entry, by currency; empty for no limit
 * @param dayOver the largest sum of one collection date, by currency; empty for no limit
 * @param dayEntriesOver the most entries of one collection date; 0 for no limit
 * @param handStarted whether every list that no schedule started needs a second person
 * @param undatedSource whether {@code source.url} lacks {@code {date}}, so that it can only give
 *     today's list
 */
public record ReviewLimits(
    BigDecimal growth,
    Map<String, BigDecimal> entryOver,
    Map<String, BigDecimal> dayOver,
    long dayEntriesOver,
    boolean handStarted,
    boolean undatedSource) {
  public static final ReviewLimits DEFAULT =
      new ReviewLimits(BigDecimal.valueOf(3), Map.of(), Map.of(), 0, false, false);
}
