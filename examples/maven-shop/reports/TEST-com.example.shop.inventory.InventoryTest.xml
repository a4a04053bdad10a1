<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" version="3.0.2" name="com.example.shop.inventory.InventoryTest" time="0.048" tests="3" errors="0" skipped="0" failures="0">
  <testcase name="restockingAddsUp" classname="com.example.shop.inventory.InventoryTest" time="0.002"/>
  <testcase name="reservesNothingWhenOneLineIsShort" classname="com.example.shop.inventory.InventoryTest" time="0.018"/>
  <testcase name="reservesTheLastItem" classname="com.example.shop.inventory.InventoryTest" time="0.002"/>
</testsuite>