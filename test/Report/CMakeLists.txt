hetcheck_unit_tests(Report USES hetcheckRepair)
