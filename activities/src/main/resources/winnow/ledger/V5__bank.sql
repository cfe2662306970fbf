-- Ledger format 3: lines in question, the inbox, and money by its booking date.

-- The entries that each undecided bank line may mean. Their debts are not sent again until a person
-- has decided the line, which deletes its rows.
CREATE TABLE questioned_debt (
  line_id BIGINT NOT NULL,
  user_key TEXT NOT NULL,
  reference TEXT,
  list_id BIGINT NOT NULL,
  batch INTEGER NOT NULL,
  position INTEGER NOT NULL,
  PRIMARY KEY (line_id, list_id, batch, position)
) ${clustered};
CREATE INDEX questioned_debt_by_reference ON questioned_debt (reference);
CREATE INDEX questioned_debt_by_entry ON questioned_debt (list_id, batch, position);
