<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.10" name="isles" tilewidth="16" tileheight="16" tilecount="96" columns="16">
 <image source="own_tileset.png" width="256" height="96" />
 <tile id="33">
  <animation>
   <frame tileid="33" duration="400" />
   <frame tileid="49" duration="400" />
   <frame tileid="65" duration="400" />
   <frame tileid="49" duration="400" />
  </animation>
 </tile>
 <tile id="34">
  <animation>
   <frame tileid="34" duration="400" />
   <frame tileid="50" duration="400" />
   <frame tileid="66" duration="400" />
   <frame tileid="50" duration="400" />
  </animation>
 </tile>
 <tile id="35">
  <animation>
   <frame tileid="35" duration="400" />
   <frame tileid="51" duration="400" />
   <frame tileid="67" duration="400" />
   <frame tileid="51" duration="400" />
  </animation>
 </tile>
 <tile id="36">
  <animation>
   <frame tileid="36" duration="400" />
   <frame tileid="52" duration="400" />
   <frame tileid="68" duration="400" />
   <frame tileid="52" duration="400" />
  </animation>
 </tile>
 <tile id="37">
  <animation>
   <frame tileid="37" duration="400" />
   <frame tileid="53" duration="400" />
   <frame tileid="69" duration="400" />
   <frame tileid="53" duration="400" />
  </animation>
 </tile>
 <tile id="38">
  <animation>
   <frame tileid="38" duration="400" />
   <frame tileid="54" duration="400" />
   <frame tileid="70" duration="400" />
   <frame tileid="54" duration="400" />
  </animation>
 </tile>
 <tile id="39">
  <animation>
   <frame tileid="39" duration="400" />
   <frame tileid="55" duration="400" />
   <frame tileid="71" duration="400" />
   <frame tileid="55" duration="400" />
  </animation>
 </tile>
 <tile id="40">
  <animation>
   <frame tileid="40" duration="400" />
   <frame tileid="56" duration="400" />
   <frame tileid="72" duration="400" />
   <frame tileid="56" duration="400" />
  </animation>
 </tile>
 <tile id="41">
  <animation>
   <frame tileid="41" duration="400" />
   <frame tileid="57" duration="400" />
   <frame tileid="73" duration="400" />
   <frame tileid="57" duration="400" />
  </animation>
 </tile>
 <tile id="42">
  <animation>
   <frame tileid="42" duration="400" />
   <frame tileid="58" duration="400" />
   <frame tileid="74" duration="400" />
   <frame tileid="58" duration="400" />
  </animation>
 </tile>
 <tile id="43">
  <animation>
   <frame tileid="43" duration="400" />
   <frame tileid="59" duration="400" />
   <frame tileid="75" duration="400" />
   <frame tileid="59" duration="400" />
  </animation>
 </tile>
 <tile id="44">
  <animation>
   <frame tileid="44" duration="400" />
   <frame tileid="60" duration="400" />
   <frame tileid="76" duration="400" />
   <frame tileid="60" duration="400" />
  </animation>
 </tile>
 <tile id="45">
  <animation>
   <frame tileid="45" duration="400" />
   <frame tileid="61" duration="400" />
   <frame tileid="77" duration="400" />
   <frame tileid="61" duration="400" />
  </animation>
 </tile>
 <tile id="46">
  <animation>
   <frame tileid="46" duration="400" />
   <frame tileid="62" duration="400" />
   <frame tileid="78" duration="400" />
   <frame tileid="62" duration="400" />
  </animation>
 </tile>
 <tile id="80" probability="0.15" />
 <tile id="81" probability="0.15" />
 <tile id="82" probability="0.15" />
 <wangsets>
  <wangset name="land" type="corner" tile="-1">
   <wangcolor name="deep" color="#2f6fb0" tile="-1" probability="1" />
   <wangcolor name="water" color="#43a0d6" tile="-1" probability="1" />
   <wangcolor name="sand" color="#e8d49a" tile="-1" probability="1" />
   <wangcolor name="grass" color="#6db24f" tile="-1" probability="1" />
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="1" wangid="0,1,0,1,0,1,0,2" />
   <wangtile tileid="2" wangid="0,2,0,1,0,1,0,1" />
   <wangtile tileid="3" wangid="0,2,0,1,0,1,0,2" />
   <wangtile tileid="4" wangid="0,1,0,1,0,2,0,1" />
   <wangtile tileid="5" wangid="0,1,0,1,0,2,0,2" />
   <wangtile tileid="6" wangid="0,2,0,1,0,2,0,1" />
   <wangtile tileid="7" wangid="0,2,0,1,0,2,0,2" />
   <wangtile tileid="8" wangid="0,1,0,2,0,1,0,1" />
   <wangtile tileid="9" wangid="0,1,0,2,0,1,0,2" />
   <wangtile tileid="10" wangid="0,2,0,2,0,1,0,1" />
   <wangtile tileid="11" wangid="0,2,0,2,0,1,0,2" />
   <wangtile tileid="12" wangid="0,1,0,2,0,2,0,1" />
   <wangtile tileid="13" wangid="0,1,0,2,0,2,0,2" />
   <wangtile tileid="14" wangid="0,2,0,2,0,2,0,1" />
   <wangtile tileid="15" wangid="0,2,0,2,0,2,0,2" />
   <wangtile tileid="16" wangid="0,3,0,3,0,3,0,3" />
   <wangtile tileid="17" wangid="0,3,0,3,0,3,0,4" />
   <wangtile tileid="18" wangid="0,4,0,3,0,3,0,3" />
   <wangtile tileid="19" wangid="0,4,0,3,0,3,0,4" />
   <wangtile tileid="20" wangid="0,3,0,3,0,4,0,3" />
   <wangtile tileid="21" wangid="0,3,0,3,0,4,0,4" />
   <wangtile tileid="22" wangid="0,4,0,3,0,4,0,3" />
   <wangtile tileid="23" wangid="0,4,0,3,0,4,0,4" />
   <wangtile tileid="24" wangid="0,3,0,4,0,3,0,3" />
   <wangtile tileid="25" wangid="0,3,0,4,0,3,0,4" />
   <wangtile tileid="26" wangid="0,4,0,4,0,3,0,3" />
   <wangtile tileid="27" wangid="0,4,0,4,0,3,0,4" />
   <wangtile tileid="28" wangid="0,3,0,4,0,4,0,3" />
   <wangtile tileid="29" wangid="0,3,0,4,0,4,0,4" />
   <wangtile tileid="30" wangid="0,4,0,4,0,4,0,3" />
   <wangtile tileid="31" wangid="0,4,0,4,0,4,0,4" />
   <wangtile tileid="32" wangid="0,2,0,2,0,2,0,2" />
   <wangtile tileid="33" wangid="0,2,0,2,0,2,0,3" />
   <wangtile tileid="34" wangid="0,3,0,2,0,2,0,2" />
   <wangtile tileid="35" wangid="0,3,0,2,0,2,0,3" />
   <wangtile tileid="36" wangid="0,2,0,2,0,3,0,2" />
   <wangtile tileid="37" wangid="0,2,0,2,0,3,0,3" />
   <wangtile tileid="38" wangid="0,3,0,2,0,3,0,2" />
   <wangtile tileid="39" wangid="0,3,0,2,0,3,0,3" />
   <wangtile tileid="40" wangid="0,2,0,3,0,2,0,2" />
   <wangtile tileid="41" wangid="0,2,0,3,0,2,0,3" />
   <wangtile tileid="42" wangid="0,3,0,3,0,2,0,2" />
   <wangtile tileid="43" wangid="0,3,0,3,0,2,0,3" />
   <wangtile tileid="44" wangid="0,2,0,3,0,3,0,2" />
   <wangtile tileid="45" wangid="0,2,0,3,0,3,0,3" />
   <wangtile tileid="46" wangid="0,3,0,3,0,3,0,2" />
   <wangtile tileid="47" wangid="0,3,0,3,0,3,0,3" />
   <wangtile tileid="80" wangid="0,4,0,4,0,4,0,4" />
   <wangtile tileid="81" wangid="0,4,0,4,0,4,0,4" />
   <wangtile tileid="82" wangid="0,4,0,4,0,4,0,4" />
  </wangset>
 </wangsets>
</tileset>