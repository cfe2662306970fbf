package winnow.operations.health;

import java.util.List;
import org.jspecify.annotations.Nullable;
import winnow.config.Config;
import winnow.ledger.db.Ledger;
import winnow.ledger.query.Days;
import winnow.ledger.query.OpenBatches;

/**
 * What the checks look at. What several of them need is read once.
 *
 * @param open the batches with open entries or a contradiction
 * @param days the recent collection dates, and any older one with open entries
 * @param temporal null if Temporal could not be asked
 */
record Situation(
    Config config,
    Ledger ledger,
    List<OpenBatches.OpenBatch> open,
    List<Days.Day> days,
    @Nullable TemporalFacts temporal) {}
