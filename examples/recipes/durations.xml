<?xml version="1.0" encoding="UTF-8"?>
<durations>
  <group name="valid">
    <test name="seconds" seconds="45">PT45S</test>
    <test name="every unit" seconds="93784">P1DT2H3M4S</test>
    <test name="a fraction" seconds="0.5">PT0.5S</test>
    <test name="no carrying" seconds="5400">PT90M</test>
  </group>
  <group name="invalid">
    <test name="no unit" invalid="true">P</test>
    <test name="nothing after T" invalid="true">P1DT</test>
    <test name="out of order" invalid="true">PT4S3M</test>
    <test name="markup" invalid="true">&lt;PT1S&gt;</test>
  </group>
</durations>
