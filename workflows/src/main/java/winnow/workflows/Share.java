package winnow.workflows;

import java.time.LocalDate;

/** The part of a stored list that one run answers for. */
public record Share(LocalDate collectionDate, BatchRef batch) {}
