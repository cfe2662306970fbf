-- Whether the brake has been on since adopt-ledger. Only `winnow resume` lifts it then, and no update.
ALTER TABLE control ADD COLUMN brake_since_adoption BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE control SET brake_since_adoption = TRUE
WHERE brake IS NOT NULL AND adopted_at IS NOT NULL
  AND NOT EXISTS (SELECT 1 FROM act WHERE action = 'resume' AND acted_at > control.adopted_at);
