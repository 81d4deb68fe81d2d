tgt_unit_test(kinds builtin_test.cpp)
