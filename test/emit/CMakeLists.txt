tgt_unit_test(emit emit_test.cpp laws_test.cpp)
tgt_python_test(json_schema test_json_schema.py)
