target_sources(tgt PRIVATE batch.cpp json.cpp lexer.cpp literal.cpp python_escape.cpp string_form.cpp)
