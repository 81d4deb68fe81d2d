target_sources(tgt_syntax PRIVATE batch.cpp json.cpp lexer.cpp literal.cpp python_escape.cpp string_form.cpp)
