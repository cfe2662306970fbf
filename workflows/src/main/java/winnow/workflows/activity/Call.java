package winnow.workflows.activity;

import java.time.Instant;

/**
 * One attempt, as far as workflow history may know it.
 *
 * @param round its number among the batch's attempts, from 1
 */
public record Call(String attempt, int round, int entries, Instant claimedAt) {}
