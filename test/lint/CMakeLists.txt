tgt_unit_test(lint lint_test.cpp)
tgt_python_test(mistakes test_mistakes.py)
