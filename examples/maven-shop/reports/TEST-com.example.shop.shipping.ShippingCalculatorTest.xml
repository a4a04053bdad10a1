<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" version="3.0.2" name="com.example.shop.shipping.ShippingCalculatorTest" time="0.54" tests="8" errors="0" skipped="0" failures="2">
  <testcase name="refusesAnOverweightParcel" classname="com.example.shop.shipping.ShippingCalculatorTest" time="0.001"/>
  <testcase name="largeOrderAbroadPaysByWeight" classname="com.example.shop.shipping.ShippingCalculatorTest" time="0.006">
    <failure message="expected: &lt;EUR 19.50&gt; but was: &lt;EUR 17.00&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: expected: <EUR 19.50> but was: <EUR 17.00>
	at org.junit.jupiter.api.AssertionFailureBuilder.build(AssertionFailureBuilder.java:151)
	at org.junit.jupiter.api.AssertionFailureBuilder.buildAndThrow(AssertionFailureBuilder.java:132)
	at org.junit.jupiter.api.AssertEquals.failNotEqual(AssertEquals.java:197)
	at org.junit.jupiter.api.AssertEquals.assertEquals(AssertEquals.java:182)
	at org.junit.jupiter.api.AssertEquals.assertEquals(AssertEquals.java:177)
	at org.junit.jupiter.api.Assertions.assertEquals(Assertions.java:1145)
	at com.example.shop.shipping.ShippingCalculatorTest.largeOrderAbroadPaysByWeight(ShippingCalculatorTest.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
]]></failure>
  </testcase>
  <testcase name="largeDomesticOrderShipsFree" classname="com.example.shop.shipping.ShippingCalculatorTest" time="0.005"/>
  <testcase name="packagingCountsTowardsTheWeight" classname="com.example.shop.shipping.ShippingCalculatorTest" time="0.001"/>
  <testcase name="lightParcelPaysTheMinimumOfItsZone(String, String)[1]" classname="com.example.shop.shipping.ShippingCalculatorTest" time="0.03"/>
  <testcase name="lightParcelPaysTheMinimumOfItsZone(String, String)[2]" classname="com.example.shop.shipping.ShippingCalculatorTest" time="0.004"/>
  <testcase name="lightParcelPaysTheMinimumOfItsZone(String, String)[3]" classname="com.example.shop.shipping.ShippingCalculatorTest" time="0.005"/>
  <testcase name="chargesForEveryStartedKilogram" classname="com.example.shop.shipping.ShippingCalculatorTest" time="0.023">
    <failure message="expected: &lt;EUR 5.00&gt; but was: &lt;EUR 4.00&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: expected: <EUR 5.00> but was: <EUR 4.00>
	at org.junit.jupiter.api.AssertionFailureBuilder.build(AssertionFailureBuilder.java:151)
	at org.junit.jupiter.api.AssertionFailureBuilder.buildAndThrow(AssertionFailureBuilder.java:132)
	at org.junit.jupiter.api.AssertEquals.failNotEqual(AssertEquals.java:197)
	at org.junit.jupiter.api.AssertEquals.assertEquals(AssertEquals.java:182)
	at org.junit.jupiter.api.AssertEquals.assertEquals(AssertEquals.java:177)
	at org.junit.jupiter.api.Assertions.assertEquals(Assertions.java:1145)
	at com.example.shop.shipping.ShippingCalculatorTest.chargesForEveryStartedKilogram(ShippingCalculatorTest.java:32)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
]]></failure>
  </testcase>
</testsuite>