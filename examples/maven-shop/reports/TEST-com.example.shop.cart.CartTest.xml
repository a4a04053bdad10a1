<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" version="3.0.2" name="com.example.shop.cart.CartTest" time="0.084" tests="4" errors="0" skipped="0" failures="0">
  <testcase name="mergesLinesOfTheSameProduct" classname="com.example.shop.cart.CartTest" time="0.034"/>
  <testcase name="isEmptyOnceTheLastLineIsRemoved" classname="com.example.shop.cart.CartTest" time="0.01"/>
  <testcase name="refusesAQuantityOfZero" classname="com.example.shop.cart.CartTest" time="0.015"/>
  <testcase name="sumsItsLines" classname="com.example.shop.cart.CartTest" time="0.003"/>
</testsuite>