target_sources(tgt_diagnostic PRIVATE diagnostic.cpp pasted.cpp problems.cpp suggest.cpp utf8.cpp)
