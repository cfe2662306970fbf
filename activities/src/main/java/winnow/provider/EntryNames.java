package winnow.provider;

import java.text.Normalizer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.entry.Debit;
import winnow.workflows.UserId;

/** What a request may call one entry, each in the form in which it is compared. */
record EntryNames(String userId, @Nullable String reference, String debitId) {
  EntryNames {
    userId = comparable(userId);
    reference = reference == null ? null : comparable(reference);
  }

  static EntryNames of(Debit debit) {
    return new EntryNames(
        debit.entry().userKey(), debit.entry().reference(), String.valueOf(debit.id()));
  }

  /** The request has a name as it came, and the ledger has it as it is compared. */
  static String comparable(String name) {
    return UserId.keyOf(Normalizer.normalize(name.strip(), Normalizer.Form.NFC));
  }

  String referenceOrUser() {
    return reference == null ? userId : reference;
  }

  /** The most particular comes first. */
  Stream<String> all() {
    return Stream.of(debitId, referenceOrUser(), userId);
  }
}
