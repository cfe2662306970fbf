package winnow.provider;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.entry.Debit;
import winnow.entry.References;

/** What a request may call one entry, each in the form in which it is compared. */
record EntryNames(String userId, @Nullable String reference, String debitId) {
  EntryNames {
    userId = References.keyOf(userId);
    reference = reference == null ? null : References.keyOf(reference);
  }

  static EntryNames of(Debit debit) {
    return new EntryNames(
        debit.entry().userKey(), debit.entry().reference(), String.valueOf(debit.id()));
  }

  String referenceOrUser() {
    return reference == null ? userId : reference;
  }

  boolean has(String name) {
    return name.equals(debitId) || name.equals(reference) || name.equals(userId);
  }

  /** The most particular comes first. */
  Stream<String> all() {
    return Stream.of(debitId, referenceOrUser(), userId);
  }
}
