common-verbatim = { $text }
common-comma = { $first }, { $rest }
common-or = { $first } or { $rest }
