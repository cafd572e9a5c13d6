common-verbatim = { $text }
common-comma = { $first }, { $rest }
common-or = { $first } oder { $rest }
