<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" version="3.0.2" name="com.example.shop.checkout.CheckoutTest" time="0.214" tests="5" errors="0" skipped="0" failures="1">
  <testcase name="couponLowersTheGoodsButNotTheShipping" classname="com.example.shop.checkout.CheckoutTest" time="0.077">
    <failure message="expected: &lt;EUR 55.20&gt; but was: &lt;EUR 52.70&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: expected: <EUR 55.20> but was: <EUR 52.70>
	at org.junit.jupiter.api.AssertionFailureBuilder.build(AssertionFailureBuilder.java:151)
	at org.junit.jupiter.api.AssertionFailureBuilder.buildAndThrow(AssertionFailureBuilder.java:132)
	at org.junit.jupiter.api.AssertEquals.failNotEqual(AssertEquals.java:197)
	at org.junit.jupiter.api.AssertEquals.assertEquals(AssertEquals.java:182)
	at org.junit.jupiter.api.AssertEquals.assertEquals(AssertEquals.java:177)
	at org.junit.jupiter.api.Assertions.assertEquals(Assertions.java:1145)
	at com.example.shop.checkout.CheckoutTest.couponLowersTheGoodsButNotTheShipping(CheckoutTest.java:37)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
]]></failure>
  </testcase>
  <testcase name="refusesAnEmptyCart" classname="com.example.shop.checkout.CheckoutTest" time="0.002"/>
  <testcase name="numbersOrdersInSequence" classname="com.example.shop.checkout.CheckoutTest" time="0.041"/>
  <testcase name="takesTheGoodsOutOfStock" classname="com.example.shop.checkout.CheckoutTest" time="0.007"/>
  <testcase name="totalIncludesShipping" classname="com.example.shop.checkout.CheckoutTest" time="0.014"/>
</testsuite>