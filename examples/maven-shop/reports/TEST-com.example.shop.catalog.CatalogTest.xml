<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" version="3.0.2" name="com.example.shop.catalog.CatalogTest" time="0.433" tests="4" errors="0" skipped="0" failures="0">
  <testcase name="refusesADuplicateSku" classname="com.example.shop.catalog.CatalogTest" time="0.172"/>
  <testcase name="findsASkuInAnyCase" classname="com.example.shop.catalog.CatalogTest" time="0.101"/>
  <testcase name="reportsAnUnknownSku" classname="com.example.shop.catalog.CatalogTest" time="0.012"/>
  <testcase name="searchListsTheCheapestFirst" classname="com.example.shop.catalog.CatalogTest" time="0.011"/>
</testsuite>