package winnow.ledger.again;

import org.jspecify.annotations.Nullable;
import winnow.ledger.debt.Debt;
import winnow.ledger.debt.DebtEntry;
import winnow.ledger.debt.Obstacle;
import winnow.ledger.debt.Way;

/**
 * A debt that is asked for.
 *
 * @param picked the entry that it was asked for by, whose due date its copy keeps
 * @param obstacle why it is left out whatever its state, if it is
 * @param askSource false if the source was asked about it today, and need not be again
 */
record Candidate(
    Debt debt,
    @Nullable DebtEntry picked,
    Way way,
    @Nullable Obstacle obstacle,
    boolean askSource) {}
