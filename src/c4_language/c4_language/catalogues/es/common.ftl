common-verbatim = { $text }
common-comma = { $first }, { $rest }
common-or = { $first } o { $rest }
