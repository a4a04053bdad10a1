<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" version="3.0.2" name="com.example.shop.pricing.DiscountsTest" time="0.121" tests="7" errors="0" skipped="0" failures="0">
  <testcase name="couponIsValidOnItsLastDay" classname="com.example.shop.pricing.DiscountsTest" time="0.013"/>
  <testcase name="couponNeedsItsMinimumSpend" classname="com.example.shop.pricing.DiscountsTest" time="0.007"/>
  <testcase name="discountsDoNotStack" classname="com.example.shop.pricing.DiscountsTest" time="0.009"/>
  <testcase name="expiredCouponGivesNothing" classname="com.example.shop.pricing.DiscountsTest" time="0.002"/>
  <testcase name="bulkDiscountStartsAtTenItems(int, String)[1]" classname="com.example.shop.pricing.DiscountsTest" time="0.035"/>
  <testcase name="bulkDiscountStartsAtTenItems(int, String)[2]" classname="com.example.shop.pricing.DiscountsTest" time="0.002"/>
  <testcase name="bulkDiscountStartsAtTenItems(int, String)[3]" classname="com.example.shop.pricing.DiscountsTest" time="0.001"/>
</testsuite>