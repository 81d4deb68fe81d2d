tgt_unit_test(syntax batch_test.cpp readers_test.cpp)
