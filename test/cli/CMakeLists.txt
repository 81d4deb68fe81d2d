tgt_python_test(cli_transcripts test_transcripts.py)
tgt_python_test(cli_streams test_streams.py)
tgt_python_test(cli_limits test_limits.py)
tgt_python_test(cli_shells test_shells.py)
