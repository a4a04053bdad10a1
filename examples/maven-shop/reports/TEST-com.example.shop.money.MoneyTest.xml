<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" version="3.0.2" name="com.example.shop.money.MoneyTest" time="0.127" tests="5" errors="0" skipped="0" failures="0">
  <testcase name="percentagesRoundHalfUp" classname="com.example.shop.money.MoneyTest" time="0.024"/>
  <testcase name="printsTwoDecimals" classname="com.example.shop.money.MoneyTest" time="0.011"/>
  <testcase name="parsesEurosAndCents" classname="com.example.shop.money.MoneyTest" time="0.006"/>
  <testcase name="refusesNegativeAmounts" classname="com.example.shop.money.MoneyTest" time="0.029"/>
  <testcase name="subtractionStopsAtZero" classname="com.example.shop.money.MoneyTest" time="0.002"/>
</testsuite>