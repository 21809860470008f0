<?xml version="1.0" encoding="utf-8"?>
<session sessioncode="7000000001">
 <general>
  <mode>real</mode>
  <gametype>Holdem NL €0.25/€0.50</gametype>
  <tablename>Larch, 800000001</tablename>
  <tablecurrency>EUR</tablecurrency>
  <gamecount>2</gamecount>
  <startdate>2018-03-09 20:15:02</startdate>
  <currency>GBP</currency>
  <nickname>Ann</nickname>
 </general>
 <game gamecode="8000000001">
  <general>
   <startdate>2018-03-09 20:15:02</startdate>
   <players>
    <player seat="3" name="Ann" chips="€50" dealer="1" win="€9.50" bet="€15"/>
    <player seat="6" name="Bo" chips="€42.50" dealer="0" win="€0" bet="€15"/>
    <player seat="10" name="Cy" chips="€10" dealer="0" win="€28.50" bet="€10"/>
   </players>
  </general>
  <round no="0">
   <action no="1" player="Bo" type="1" sum="€0.25"/>
   <action no="2" player="Cy" type="2" sum="€0.50"/>
  </round>
  <round no="1">
   <cards type="Pocket" player="Ann">HK DK</cards>
   <action no="3" player="Ann" type="23" sum="€1.50"/>
   <action no="6" player="Ann" type="3" sum="€8.50"/>
   <cards type="Pocket" player="Bo">SQ HJ</cards>
   <action no="4" player="Bo" type="3" sum="€1.25"/>
   <action no="7" player="Bo" type="3" sum="€8.50"/>
   <cards type="Pocket" player="Cy">SA CA</cards>
   <action no="5" player="Cy" type="23" sum="€10"/>
  </round>
  <round no="2">
   <cards type="Flop" player="">CQ D10 S4</cards>
   <action no="9" player="Ann" type="5" sum="€5"/>
   <action no="8" player="Bo" type="4" sum="€0"/>
   <action no="10" player="Bo" type="3" sum="€5"/>
  </round>
  <round no="3">
   <cards type="Turn" player="">H2</cards>
   <action no="12" player="Ann" type="4" sum="€0"/>
   <action no="11" player="Bo" type="4" sum="€0"/>
  </round>
  <round no="4">
   <cards type="River" player="">C7</cards>
   <action no="14" player="Ann" type="4" sum="€0"/>
   <action no="13" player="Bo" type="4" sum="€0"/>
  </round>
 </game>
 <game gamecode="8000000002">
  <general>
   <startdate>2018-03-09 20:16:10</startdate>
   <players>
    <player seat="3" name="Ann" chips="€44.50" dealer="0" win="€3.50" bet="€2"/>
    <player seat="5" name="Dee" chips="€30" dealer="0" win="€0" bet="€0.75"/>
    <player seat="6" name="Bo" chips="€27.50" dealer="1" win="€0" bet="€0.50"/>
    <player seat="10" name="Cy" chips="€28.50" dealer="0" win="€0" bet="€0.25"/>
   </players>
  </general>
  <round no="0">
   <action no="2" player="Ann" type="2" sum="€0.50"/>
   <action no="3" player="Dee" type="2" sum="€0.75"/>
   <action no="1" player="Cy" type="1" sum="€0.25"/>
  </round>
  <round no="1">
   <cards type="Pocket" player="Ann">DA HQ</cards>
   <action no="7" player="Ann" type="23" sum="€2"/>
   <cards type="Pocket" player="Dee">X X</cards>
   <action no="4" player="Dee" type="4" sum="€0"/>
   <action no="8" player="Dee" type="0" sum="€0"/>
   <cards type="Pocket" player="Bo">X X</cards>
   <action no="5" player="Bo" type="3" sum="€0.50"/>
   <action no="9" player="Bo" type="0" sum="€0"/>
   <cards type="Pocket" player="Cy">X X</cards>
   <action no="6" player="Cy" type="0" sum="€0"/>
  </round>
 </game>
</session>
