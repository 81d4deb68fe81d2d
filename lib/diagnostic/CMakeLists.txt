target_sources(tgt PRIVATE diagnostic.cpp pasted.cpp problems.cpp suggest.cpp utf8.cpp)
