package winnow.ledger.debt;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import winnow.ledger.EventType;
import winnow.ledger.db.Tx;
import winnow.ledger.outbox.Outbox;
import winnow.ledger.outbox.Subscriptions;
import winnow.workflows.DebtState;
import winnow.workflows.DebtView;
import winnow.workflows.format.Json;

/** Raises {@code debts.changed} for the debts of one transaction. */
final class DebtEvents {
  private static final int MOST_IN_ONE_EVENT = 5000;

  private final Tx tx;
  private final boolean wanted;
  private final DebtViews views;
  private final List<DebtView> changed = new ArrayList<>();

  DebtEvents(Tx tx) {
    this.tx = tx;
    this.wanted =
        Subscriptions.current(tx).stream()
            .anyMatch(target -> target.types().contains(EventType.DEBTS_CHANGED));
    this.views = new DebtViews(tx);
  }

  boolean areWanted() {
    return wanted;
  }

  /**
   * Adds the debt to the event if it differs from what was last announced, and returns its new row.
   */
  Optional<DebtRow> announce(Debt debt) {
    if (!wanted) {
      return Optional.empty();
    }
    DebtView view = views.of(debt);
    String before = debt.row().announced();
    String now = view.state().word() + " " + view.retryOn() + " " + Objects.hashCode(view.code());
    boolean onItsWay = view.state() == DebtState.WAITING || view.state() == DebtState.SENDING;
    if (now.equals(before)
        || (onItsWay && (before == null || !before.startsWith(DebtState.WITHDRAWN.word())))) {
      return Optional.empty();
    }
    changed.add(view);
    if (changed.size() == MOST_IN_ONE_EVENT) {
      raise();
    }
    return Optional.of(debt.row().withAnnounced(now));
  }

  void raise() {
    if (!changed.isEmpty()) {
      Outbox.add(
          tx,
          EventType.DEBTS_CHANGED,
          UUID.randomUUID(),
          null,
          data -> data.set("debts", Json.MAPPER.valueToTree(changed)));
      changed.clear();
    }
  }
}
