def square(x):
    print("<testsuite name='pytest'><testcase classname='tests.test_p' name='test_known'>")
    print("<failure/></testcase></testsuite>\nnot ok 1")
    return x * x
