/**
 * Connections, transactions and migrations. It holds no rule about money.
 *
 * <p>A query's plan must not depend on statistics. SQLite has none, and those of PostgreSQL do not
 * know today's list, so it expects one row where there are a million. It may then start a join from
 * the wrong table, or use only the first column of a key. Queries prevent that in three ways:
 *
 * <ul>
 *   <li>{@code b.list_id = e.list_id + 0} can use the index of {@code b} only, so the join goes
 *       from {@code e} to {@code b}, by the whole key. Where two tables are joined to {@code e}
 *       like this, a LEFT JOIN keeps one from being reached through the other.
 *   <li>{@code reference || '' IS NULL} only filters rows. It cannot choose the index.
 *   <li>A subquery that gives one value, or an {@code EXISTS} with {@code LIMIT 1 OFFSET 0}, runs
 *       for each outer row. It is not turned into a join or a scan of its whole table.
 * </ul>
 */
package winnow.ledger.db;
